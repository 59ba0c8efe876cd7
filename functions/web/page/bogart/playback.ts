import { useEffect, useRef, useState } from "preact/hooks";

const BEAT_MS = 1100;

/** More than a turn behind, as after a long disconnection, is too much to sit through. */
const MOST_BEHIND = 7;

/** How many of the moves to show. Those that arrive together, such as a bot's turn, are let out a beat apart. */
export function usePlayback(moves: number, first: number): number {
  const [shown, setShown] = useState(first);
  const wasLevel = useRef(false);
  useEffect(() => {
    const wait = wasLevel.current ? 0 : BEAT_MS;
    wasLevel.current = shown === moves;
    if (shown === moves) return undefined;
    const timer = setTimeout(() => setShown(moves - shown > MOST_BEHIND ? moves : shown + 1), wait);
    return () => clearTimeout(timer);
  }, [shown, moves]);
  return shown;
}
