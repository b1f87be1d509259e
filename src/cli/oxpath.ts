import type { Command } from "commander";

export function addOxpath(_program: Command): void {}
