import { recordText } from "../../engine/bogart/record.ts";
import { reportOf } from "../../engine/bogart/report/report.ts";
import { transcriptOf } from "../../engine/bogart/transcript.ts";
import { bogartKey } from "../bucket-keys.ts";
import { putText } from "../stores/bucket.ts";
import { loadGame, markArchived, storedRecord } from "../stores/games.ts";
import { logger } from "../telemetry.ts";

/** Safe to repeat and to race: a finished game never changes, so every attempt writes the same bytes. */
export async function archiveGame(gameId: string): Promise<void> {
  logger.appendKeys({ gameId });
  const game = await loadGame(gameId);
  if (!game?.archiveDue) return;
  const record = storedRecord(game);
  await Promise.all([
    putText(bogartKey(gameId, "transcript.txt"), transcriptOf(record), "text/plain"),
    putText(bogartKey(gameId, "game.json"), recordText(record), "application/json"),
    putText(bogartKey(gameId, "report.html"), reportOf(record), "text/html"),
  ]);
  await markArchived(gameId);
  logger.info("archived");
}
