import { transcriptAuditor } from "../../engine/bogart/audit/audit.ts";
import { logAuditor } from "../../engine/candyland/audit/audit.ts";
import { playGames } from "../../engine/candyland/sim/kernel/kernel.ts";
import { logEnding, silentPieces, verbosePieces } from "../../engine/candyland/sim/log/log.ts";
import { tallyGames } from "../../engine/candyland/sim/simulate.ts";
import { makeStats } from "../../engine/candyland/sim/stats.ts";

function fed(auditor, log, chunk = Number.POSITIVE_INFINITY) {
  const bytes = typeof log === "string" ? Buffer.from(log) : log;
  for (let at = 0; at < bytes.length; at += chunk) auditor.write(bytes.subarray(at, at + chunk));
  return auditor.end();
}

export const auditLog = (config, log, options = {}) =>
  fed(logAuditor(config, options, options.seen), log, options.chunk);
export const auditTranscript = (log) => fed(transcriptAuditor(), log);

/** `["move@12"]`, for a short comparison. */
export const faultsOf = ({ findings }) => findings.map(({ rule, line }) => `${rule}@${line}`);

/** Parlor's own log of a run. */
export function ownLog(run) {
  const pieces =
    run.mode === "verbose" ? verbosePieces(run, 1, run.trials) : silentPieces(run, playGames(run, 1, run.trials));
  const games = Array.from(pieces, ({ bytes }) => Buffer.from(bytes).toString()).join("");
  return games + logEnding(makeStats(run, tallyGames(run)), run.trials);
}
