// Everything that the browser can ask for. The application takes its types from here.
import { commitRepair, repairedSource, saveRepair } from "./repair/results.ts";
import { analyse, databaseTables, openTable, proposeFields, repairRows } from "./repair/views.ts";
import { cellDetail, entityRows } from "./run/entities.ts";
import { doubtfulLinks } from "./run/links.ts";
import { exportEntities, overview, siteFields } from "./run/overview.ts";
import { pickValue, savedPage } from "./run/pages.ts";
import { correct, travel } from "./run/rerun.ts";
import { completePath, startExampleRun, startRun, surroundings } from "./start.ts";

export const operations = {
  surroundings,
  completePath,
  startRun,
  startExampleRun,
  overview,
  entityRows,
  cellDetail,
  siteFields,
  doubtfulLinks,
  savedPage,
  pickValue,
  correct,
  travel,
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
