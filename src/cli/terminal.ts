import type { Monitor, Progress } from "../core/monitor.ts";

const CLEAR_LINE = "\r\x1b[K";
const BAR_WIDTH = 24;
const REDRAW_MS = 80;

/** Control characters from pages are shown, not obeyed. */
export function plain(text: string): string {
  return text.replace(/(?!\r?\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** Writes lines to standard error. */
export function say(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ""}${plain(text)}\n`);
}

/** Warnings on standard error, with a progress bar where that is a terminal. */
export function terminalMonitor(): Monitor {
  const onWarning = (message: string): void => say(`warning: ${message}`);
  if (!process.stderr.isTTY) return { onWarning };
  let drawn = { stage: "", at: 0 };
  const onProgress = (progress: Progress): void => {
    if (progress.stage === drawn.stage && Date.now() - drawn.at < REDRAW_MS) return;
    drawn = { stage: progress.stage, at: Date.now() };
    process.stderr.write(CLEAR_LINE + plain(bar(progress)).slice(0, process.stderr.columns - 1));
  };
  return { onWarning, onProgress };
}

function bar({ stage, done, total }: Progress): string {
  if (!total) return done > 0 ? `${stage} ${done}` : stage;
  const filled = Math.round(Math.min(done / total, 1) * BAR_WIDTH);
  return `${stage} ${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}`;
}
