// The words of names that say which of several alike things is meant.
import { words } from "../../../core/text.ts";

const list = (text: string): string[] => text.trim().split(/\s+/);

const NUMERALS = new Map<string, string>([
  ...[
    "- ii iii iv - vi vii viii ix - xi xii xiii xiv xv xvi",
    "one two three four five six seven eight nine ten",
    "first second third fourth fifth sixth seventh eighth ninth tenth",
  ].flatMap((line) => list(line).map((word, at): [string, string] => [word, String(at + 1)])),
  ...list("senior snr").map((word): [string, string] => [word, "sr"]),
  ...list("junior jnr").map((word): [string, string] => [word, "jr"]),
]);

/** A name's words, with each number on its own and in digits: "Rocky II (128GB)" is rocky, 2, 128, gb. */
export function nameWords(text: string): string[] {
  const spaced = /[\d+]/.test(text)
    ? text
        .replace(/(?<=\d),(?=\d{3}(?!\d))|(?<=\d)(?:st|nd|rd|th|\.0+)\b/gi, "")
        .replace(/(?<=[\p{L}\d])\+/gu, " plus ")
        .replace(/\d+(?:[.,]\d+)?/g, (number) => ` ${number.replace(/^0+(?=\d)/, "").replace(/[.,]/, "p")} `)
    : text;
  return words(spaced).map((word) => NUMERALS.get(word) ?? word);
}

const ROMAN_LETTERS = new Map([
  ["i", 1],
  ["v", 5],
  ["x", 10],
]);

/** The number that a word of `nameWords` may stand for. A junior is the second of the name. */
export function numberOf(word: string): number | undefined {
  if (word[0] <= "9") return Number(word.replace("p", "."));
  return word === "jr" ? 2 : word === "sr" ? 1 : ROMAN_LETTERS.get(word);
}

export function isGeneration(word: string): boolean {
  return word === "sr" || word === "jr";
}

/** Two words of one line exclude each other. */
const CONTRASTS = [
  "black white red green blue yellow orange pink purple violet brown grey silver gold beige navy teal graphite",
  "schwarz weiss rot grun blau gelb braun grau silber",
  "noir blanc rouge vert bleu jaune gris argent",
  "negro blanco rojo verde azul amarillo plata",
  "xxs xs s m l xl xxl xxxl",
  "small medium large",
  "single double queen king",
  "men mens women womens boys girls kids",
  "left right",
  "front rear",
  "north south east west",
  "upper lower",
  "hardcover paperback audiobook",
].map((line) => new Set(list(line)));

export function areContrasted(left: string[], right: string[]): boolean {
  return CONTRASTS.some((set) => left.some((word) => set.has(word)) && right.some((word) => set.has(word)));
}

/** Words that makers add to a name for another model of the line. */
export const EDITION_WORDS = new Set(list("pro max plus ultra mini lite air xl se fe slim deluxe premium turbo"));

/** English given names and their short forms, where these are not the name's start. */
const NICKNAMES = `
  william:bill,billy,liam,willy robert:bob,bobby,robbie richard:dick,rick,ricky,richie james:jim,jimmy,jamie
  john:jack,johnny michael:mike,mick,mikey joseph:joe,joey thomas:tom,tommy charles:chuck,charlie anthony:tony
  edward:ted,ned,eddie henry:hank,harry david:dave,davy andrew:andy,drew stephen:steve steven:steve nicholas:nick
  lawrence:larry gerald:jerry jacob:jake daniel:danny theodore:ted,teddy francis:frank frederick:freddie
  alexander:sandy,sasha terence:terry kenneth:kenny ronald:ronnie samuel:sammy zachary:zack nathaniel:nate
  nathan:nate eugene:gene albert:bert margaret:peggy,meg,maggie elizabeth:liz,lizzie,beth,betty,betsy
  katherine:kate,katie,kathy catherine:kate,katie,cathy susan:sue,susie jennifer:jenny patricia:patty,trish
  rebecca:becky deborah:debbie victoria:vicky dorothy:dot abigail:abby amanda:mandy cynthia:cindy judith:judy
  jacqueline:jackie sandra:sandy christina:tina virginia:ginny`;

const SHORT_FORMS = new Map(list(NICKNAMES).map((entry) => [entry.split(":")[0], entry.split(/[:,]/).slice(1)]));

export function areNicknames(a: string, b: string): boolean {
  return SHORT_FORMS.get(a)?.includes(b) === true || SHORT_FORMS.get(b)?.includes(a) === true;
}
