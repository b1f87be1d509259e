// Words beside a number that change what it says.
import { table } from "../units.ts";

const BOUND_BEFORE = new RegExp(
  "^(?:[<>≤≥]=?|(?:from|starting (?:at|from)|up ?to|over|under|above|below|(?:less|more|fewer) than|at (?:least|most)|" +
    "min|max|ab|bis(?: zu)?|über|unter|dès|[àa] partir d[ea]|jusqu['’]à|desde|hasta|da|fino a|até|vanaf|tot|od|do|от|до|" +
    String.raw`fra|från|alk)(?!\p{L})[.:]?) ?`,
  "iu",
);
const BOUND_AFTER = /(?:\+|~|から|以上|以下|未満|起| (?:or|and|&) (?:more|less|up|over|under|above|below)| max\.?)$/i;
const PLUS_BEFORE_UNIT = /(?<=\d[kKMB]?)\+(?= ?\p{L})/u;
const ROUGHLY =
  /^(?:[~≈約约]|(?:ca?\.|circa|approx(?:\.|imately)?|about|around|est\.|etwa|env(?:\.|iron)|aprox\.)(?!\p{L})) ?/iu;

export interface Qualified {
  /** The spelling without the words that qualify it. */
  rest: string;
  /** "from $10", "<5", "10+": a limit, which no bare number can stand for. */
  bound?: true;
  /** "about 5", "~5". */
  rough?: true;
}

export function qualified(spelling: string): Qualified {
  const exact = spelling.replace(BOUND_BEFORE, "").replace(BOUND_AFTER, "").replace(PLUS_BEFORE_UNIT, "");
  const rest = exact.replace(ROUGHLY, "");
  return { rest, ...(exact !== spelling && { bound: true }), ...(rest !== exact && { rough: true }) };
}

const PERIODS = table([
  ["hour,hr,h,hourly,ph,stunde,std,heure,hora,ora,uur,час,時間", "hour"],
  ["day,d,daily,pd,tag,täglich,jour,día,dia,giorno,dag,день,сутки,日", "day"],
  ["night,nightly,pn,nacht,nuit,noche,notte,noite,泊", "night"],
  ["week,wk,w,weekly,pw,p/w,woche,wöchentlich,semaine,semana,settimana,неделю,週", "week"],
  [
    "month,calendar month,mo,mth,monthly,pcm,pm,p/m,monat,monatlich,mtl,mois,mes,mês,mese,maand,mies,мес,месяц,月",
    "month",
  ],
  ["year,yr,y,annum,yearly,annually,pa,p/a,jahr,jährlich,an,año,ano,anno,jaar,rok,год,年", "year"],
]);
/** What a price is for if it says nothing else. */
export const PER_ITEM = "item";

const PER = /^(?:\/ ?|(?:per|an?|every|pro|je|im|par|por|al|ao|za|в|за) )/;
/** These say nothing that a bare price does not. */
const IDLE =
  /^(?:each|ea|only|in[ck]l?\b.*|ttc|iva incl.*|(?:per |\/ ?)(?:item|piece|pc|unit|stück|stk|szt|ks|шт)|税込)$/;

/** These leave the amount as it is, and so may be left out where the whole column has them. */
const TERMS_OF_SALE =
  /\b(?:vat|tax(?:es)?|mwst|ust|ht|tva|iva|btw|gst|moms|net(?:to)?|brutto|gross|shipping|obo|ono|vb|negotiable|kalt|warm|cc)\b|ндс|税/;

/** Whether a remark is about tax or terms. Any other may be a magnitude or turn the meaning: "mil", "off". */
export function isAboutTerms(remark: string): boolean {
  return TERMS_OF_SALE.test(remark);
}

/** What follows an amount of money, in one spelling: a rate ("pcm" and "/mo" are per month), or a remark ("off"). */
export function tailOf(words: string): { per?: string; remark?: string } {
  if (words === "") return {};
  const text = words.toLowerCase().replaceAll(".", "").trim();
  if (text === "" || IDLE.test(text)) return {};
  const what = text.replace(PER, "");
  const period = PERIODS.get(what);
  return period || what !== text ? { per: period ?? what.replaceAll(" ", "") } : { remark: text };
}

/** Whether the words after an amount of money say for how long it is: "pcm", "a week". */
export function isPeriod(words: string): boolean {
  return PERIODS.has(tailOf(words).per ?? "");
}
