import type { Command } from "commander";

export function addRepair(_program: Command): void {}
