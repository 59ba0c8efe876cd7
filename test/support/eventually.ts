import { setTimeout as sleep } from "node:timers/promises";

/** Calls `look` until it gives something truthy, and returns that. */
export async function eventually(look) {
  const deadline = Date.now() + 170_000;
  for (let pause = 5; Date.now() < deadline; pause = Math.min(2 * pause, 100)) {
    const found = await look();
    if (found) return found;
    await sleep(pause);
  }
  throw new Error(`Still waiting for ${look}`);
}
