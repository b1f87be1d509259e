// compromise's lexicon of names. Its tagger is not run: cells are not sentences.

type Lexicon = Map<string, string>;

let loading: Promise<Lexicon> | undefined;

export function loadLexicon(): Promise<Lexicon> {
  loading ??= import("compromise/two").then(({ default: nlp }) => {
    const { one } = nlp.model() as { one: { lexicon: Record<string, string | string[]> } };
    return new Map(Object.entries(one.lexicon).map(([word, tags]) => [word, String(tags)]));
  });
  return loading;
}

export function tagged(lexicon: Lexicon, tag: RegExp): string[] {
  return [...lexicon].filter(([, tags]) => tag.test(tags)).map(([word]) => word);
}
