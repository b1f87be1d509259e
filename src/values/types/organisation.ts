import { fold } from "../../core/text.ts";
import { anyOf, isCapitalised, listed, nameRuns, setOf } from "../recognise/finders.ts";
import { loadLexicon, tagged } from "../recognise/lexicon.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

const COMPANY_JOINS = setOf("& of and for the de für");
const LEGAL_FORM =
  /^,? (?:Inc|LLC|LLP|Ltd|Limited|PLC|plc|Corp|Co|GmbH|AG|KG|S\.?A|SAS|SARL|S\.?p\.?A|B\.?V|N\.?V|AB|Oy|Pty Ltd)\b\.?/;
const ORGANISATION_WORDS = setOf(
  "inc llc llp ltd limited plc corp corporation co company gmbh ag group holdings partners associates bank " +
    "university college school institute academy hospital clinic foundation trust society association council " +
    "agency press publishing books records studio studios systems solutions services technologies labs software " +
    "consulting industries media museum theatre theater gallery library hall club centre center hotel arena",
);

async function loadOrganisations(): Promise<Find> {
  const lexicon = await loadLexicon();
  const known = tagged(lexicon, /^(?:Organization|SportsTeam)$/);
  const findByForm: Find = (text) =>
    nameRuns(text, COMPANY_JOINS).flatMap((run) => {
      const { start } = run[0];
      const marks = run.filter((word) => run.length > 1 && ORGANISATION_WORDS.has(fold(word.text)));
      const ends = marks.map((mark) => (mark === run[0] ? run[run.length - 1] : mark).end);
      const legal = run.flatMap(
        ({ end }) => LEGAL_FORM.exec(text.slice(end, end + 12))?.map((form) => end + form.length) ?? [],
      );
      // After ordinary words, a coined one may be where the name starts: "Data Analyst Kalomi Ltd".
      const coined = run.find((word) => !lexicon.has(fold(word.text)) && !ORGANISATION_WORDS.has(fold(word.text)));
      const starts = new Set([start, coined?.start ?? start]);
      return [...starts]
        .flatMap((start) => [
          ...ends.map((end) => ({ start, end, confidence: 0.6 })),
          ...legal.map((end) => ({ start, end, confidence: 0.8 })),
        ])
        .filter((mention) => mention.start < mention.end);
    });
  return anyOf(
    findByForm,
    listed(known, (name) => (isCapitalised(name) ? 0.5 : 0)),
  );
}

export const organisation: ValueType = {
  name: "organisation",
  labels: "company organisation organization by",
  load: loadOrganisations,
};
