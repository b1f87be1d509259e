import { fold } from "../../core/text.ts";
import { anyOf, matching, nameRuns, setOf, type Word } from "../recognise/finders.ts";
import { loadLexicon } from "../recognise/lexicon.ts";
import type { Find, Mention } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

const PARTICLES = setOf("van von de der den del della di da dos du la le ter bin al el y");
const TITLES = setOf("mr mrs ms miss dr prof sir rev");

/** "Lee, Ann" and "van Dijk, J. K.", but not the middle of "Ann Lee, Bo Ek". */
const INVERTED_NAME = String.raw`(?<!\p{Lu}[\p{L}'’.-]{0,24} |\p{L}['’-])(?:(?:van|von|de|der|la) ){0,2}(\p{Lu}[\p{L}'’-]{1,24}), ((?:\p{Lu}\.){1,3}(?: \p{Lu}\.)?|\p{Lu}\p{Ll}[\p{L}-]{0,24}(?: \p{Lu}\.)?)(?!-| \p{Lu}\p{Ll})`;

/** The longest name tried, in words. */
const NAME_WORDS = 5;

type NamePart = "given" | "family" | "initial" | "particle" | "unknown" | "common";

async function loadPeople(): Promise<Find> {
  const lexicon = await loadLexicon();
  const partOf = ({ text }: Pick<Word, "text">): NamePart => {
    if (PARTICLES.has(text.toLowerCase())) return "particle";
    if (text.length === 1 || TITLES.has(text.toLowerCase())) return "initial";
    const tags = lexicon.get(fold(text.split("-")[0]));
    if (tags === undefined) return /\d/.test(text) ? "common" : "unknown";
    return /MaleName|FemaleName|FirstName/.test(tags) ? "given" : /LastName|Person/.test(tags) ? "family" : "common";
  };
  const findInverted = matching(INVERTED_NAME, ([, family, given]) => {
    const [first, last] = [given.split(/[ .]/)[0], family].map((text) => partOf({ text }));
    return last === "given" || first === "common"
      ? 0.15
      : { given: 0.6, initial: 0.6, unknown: 0.25, family: 0.2, particle: 0 }[first];
  });
  const findDirect: Find = (text) =>
    nameRuns(text, PARTICLES).flatMap((run) => {
      const parts = run.map(partOf);
      const mentions: Mention[] = [];
      for (let first = 0; first < run.length; first++) {
        for (let last = first + 1; last < Math.min(run.length, first + NAME_WORDS); last++) {
          const confidence = weighName(parts.slice(first, last + 1)) * (first === 0 ? 1 : 0.8);
          if (confidence >= 0.15) mentions.push({ start: run[first].start, end: run[last].end, confidence });
        }
      }
      return mentions;
    });
  return anyOf(findDirect, findInverted);
}

/** A given name and one more word is the usual case. Each further word must look like part of a name. */
function weighName(parts: NamePart[]): number {
  const [first, last] = [parts[0], parts[parts.length - 1]];
  if (last === "particle" || last === "initial") return 0;
  const opening = { given: 0.85, initial: 0.6, family: 0.5, unknown: 0.45, particle: 0.25, common: 0.2 }[first];
  const middle = { given: 0.9, initial: 1, family: 0.6, unknown: 0.55, particle: 1, common: 0.3 };
  const closing = { given: 0.95, family: 1.1, unknown: 0.95, common: 0.7 }[last];
  return parts.slice(1, -1).reduce((sure, part) => sure * middle[part], opening * closing);
}

export const person: ValueType = { name: "person", labels: "name by", load: loadPeople };
