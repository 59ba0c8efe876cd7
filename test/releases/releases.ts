import { homedir } from "node:os";
import { join } from "node:path";

/** Every release, oldest first. What any of them stored must open, and its seeds must give the same games. */
export const RELEASES = [
  { number: 1, commit: "58f9656cac5c5bc39ca52078d4e834b6db1ba8ce" },
  { number: 2, commit: "f0bec9d8b468254440142b3f05c6679f90ce7c55" },
];

/** Programs that follow this release's manual must keep working. */
export const LATEST_RELEASE = RELEASES.at(-1);

/** Outside the checkout, so that `npm ci` leaves it alone and a release cannot import today's dependencies. */
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "parlor", "releases");

/** The folder of a release's own checkout, as `build.ts` leaves it. Its command is `bin/parlor.js` there. */
export function builtRelease({ commit }) {
  return join(CACHE, commit);
}
