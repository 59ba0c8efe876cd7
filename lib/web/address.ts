import { signal } from "@preact/signals";
import { PERSONAL_KEY, randomKey } from "../../functions/api/index.ts";
import { signIn } from "./keys/held-keys.ts";

/** The first field names the view. */
export type Address = Record<string, string | null | undefined>;

/** `value` is that of the field that names the view. */
export type ViewProps = { readonly value: string; readonly address: URLSearchParams };

/** `entry` names the place in the tab's history. Each move makes a new object, which starts the view again. */
export const route = signal(readRoute());

/** How far down each entry was left. The browser would go back there while the view is still too short to scroll. */
const positions = new Map<string, number>();
history.scrollRestoration = "manual";

addEventListener("hashchange", () => {
  positions.set(route.value.entry, scrollY);
  route.value = readRoute();
  const top = positions.get(route.value.entry) ?? 0;
  document.body.style.minHeight = `${top + innerHeight}px`;
  scrollTo(0, top);
});

/** Empty fields are left out, but for the first. */
export function href(fields: Address): string {
  const given = Object.entries(fields).filter(([, value], index) => value || index === 0);
  return `#${given.map(([name, value]) => (value ? new URLSearchParams({ [name]: value }) : name)).join("&")}`;
}

/** Gives a way to move on after a request. It does nothing if the user has left the view meanwhile. */
export function useLeave(how: "assign" | "replace" = "assign"): (to: Address) => void {
  const here = route.peek();
  return (to) => void (route.peek() === here && location[how](href(to)));
}

/** A key in the address signs in, and leaves the address bar. A personal one opens its jobs, which say whose it is. */
function readRoute(): { address: URLSearchParams; entry: string } {
  const address = new URLSearchParams(location.hash.slice(1));
  const key = address.get("key");
  if (key !== null) {
    signIn(key);
    address.delete("key");
    if (address.size === 0 && PERSONAL_KEY.test(key)) address.set("jobs", "");
    history.replaceState(null, "", address.size > 0 ? `#${address}` : location.pathname);
  }
  if (!history.state) history.replaceState(randomKey(), "");
  return { address, entry: history.state };
}
