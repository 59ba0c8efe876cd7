// node check-dice.mjs game.json
// Checks a Bogart record's dice. A full verifier also holds the moves, the number of dice and the result to the rules.
import assert from "node:assert/strict";
import { createHmac, hash } from "node:crypto";
import { readFileSync } from "node:fs";

const { game, events } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const hmac = (message) => [...createHmac("sha256", game.seed).update(message).digest()];

let history = hash("sha256", game.seed);
assert.equal(history, game.commitment);
assert.equal((hmac("starter")[0] % 2) + 1, game.starter);
for (const { seat, action, entropy, faces } of events) {
  history = hash("sha256", `${history} ${seat} ${action} ${entropy ?? ""}`);
  const bytes = [];
  for (let block = 0; bytes.length < faces.length; block++) {
    bytes.push(...hmac(`roll ${history} ${block}`).filter((byte) => byte < 252));
  }
  assert.deepEqual(
    bytes.slice(0, faces.length).map((byte) => (byte % 6) + 1),
    faces,
  );
}
assert.equal(history, game.history);
console.log("The dice follow from the seed.");
