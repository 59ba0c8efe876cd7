// The whole address is in the fragment, which reaches no server and no log.
import { useEffect, useState } from "preact/hooks";
import { setApiKey } from "./api.ts";

export function useAddress(): URLSearchParams {
  const [address, setAddress] = useState(readAddress);
  useEffect(() => {
    const follow = (): void => setAddress(readAddress());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return address;
}

export function href(fields: Record<string, string>): string {
  return `#${new URLSearchParams(fields)}`;
}

export function go(fields: Record<string, string>): void {
  location.assign(href(fields));
}

/** A key in the address signs in, and leaves the address bar. */
function readAddress(): URLSearchParams {
  const address = new URLSearchParams(location.hash.slice(1));
  if (address.has("key")) {
    setApiKey(address.get("key"));
    address.delete("key");
    history.replaceState(null, "", address.size > 0 ? `#${address}` : location.pathname);
  }
  return address;
}
