import { readFileSync } from "node:fs";

/** The stored form of a wrapper of format version 1, and a page that it fits. */
export const kiteWrapper = readFileSync(new URL("../fixtures/formats/wrapper-1.json", import.meta.url), "utf8");

export const kiteHtml = `<title>Red delta | Kites</title><base href="/shop/">
<script type="application/ld+json">{"offers": {"price": "12.50"}}</script>
<table><tr><th>Span:</th><td>about <b>140</b> cm</td></tr></table>
<p class="colours">Colours: red, black|white,</p><p class="maker"><span>High</span><span>Wind</span></p>
<img src="a.jpg"><img src=""><img src="//cdn.example/b.jpg">
<ul><li class="review" data-stars="4"><li class="review"><li class="review" data-stars="5"></ul>`;
