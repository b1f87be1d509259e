// Everything that the browser can ask for. The application takes its types from here.

import { recover, travel } from "./correct/change.ts";
import { correct, healRun, updateRun } from "./correct/correct.ts";
import { commitRepair, repairedSource, saveRepair } from "./repair/results.ts";
import { analyse, databaseTables, openTable, proposeFields, repairRows } from "./repair/views.ts";
import { cellHistory, changeRows } from "./run/changes.ts";
import { columnValues } from "./run/column.ts";
import { candidates } from "./run/doubts.ts";
import { cellDetail, entityRows } from "./run/entities.ts";
import { exportEntities } from "./run/export.ts";
import { doubtfulLinks } from "./run/links.ts";
import { overview, siteFields } from "./run/overview.ts";
import { pickValue, savedPage } from "./run/pages.ts";
import { strayKinds } from "./run/strays.ts";
import { completePath, startExampleRun, startRun, surroundings } from "./start.ts";

export const operations = {
  surroundings,
  completePath,
  startRun,
  startExampleRun,
  overview,
  entityRows,
  cellDetail,
  cellHistory,
  columnValues,
  changeRows,
  candidates,
  strayKinds,
  siteFields,
  doubtfulLinks,
  savedPage,
  pickValue,
  correct,
  travel,
  recover,
  updateRun,
  healRun,
  exportEntities,
  databaseTables,
  openTable,
  proposeFields,
  analyse,
  repairRows,
  saveRepair,
  commitRepair,
  repairedSource,
};

export type Operations = typeof operations;
