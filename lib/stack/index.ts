export { Parlor, type ParlorProps } from "./parlor.ts";
