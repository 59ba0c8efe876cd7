import { render } from "preact";
import "./base.css";

render(<h1>Parlor</h1>, document.getElementById("parlor") as HTMLElement);
