import { expect, test } from "vitest";
import { independentNodes } from "../../test/support/independent-xpath.ts";
import { parsePage } from "../page/parse.ts";
import { compileXPath } from "./index.ts";

const page = parsePage(`<meta property="og:title" content="Ada  Quill"><h1>Ada <b>Quill</b></h1><h1>News</h1>
<table id="t"><tr><th> Height: </th><td>203 cm</td><td>tall</td><tr><td>a<td>b<tr><td>c<td>d</table>
<div id="x"><div>one</div><div class=" big price"><span>9<br>EUR</span></div></div><p>Born</p> <p>1990</p>`);

test.each([
  ["//th[normalize-space()='Height:']/following-sibling::td[1]", ["203 cm"]],
  ["//*[@id='x']/div[2]/span/text()[1]", ["9"]],
  ["//text()[normalize-space()='Born']/following::text()[normalize-space()][1]", ["1990"]],
  ["//div[contains(concat(' ',normalize-space(@class),' '),' price ')]", ["9 EUR"]],
  ["//meta[@property='og:title']/@content", ["Ada Quill"]],
  ["(//h1)[1]", ["Ada Quill"]],
  ["//table[@id='t']//tr[3]/td[2]", ["d"]],
  ["//td[last()]/preceding-sibling::*[1]", ["203 cm", "a", "c"]],
])("%s", (source, texts) => {
  const xpath = compileXPath(source);
  expect(xpath.texts(page)).toEqual(texts);
  expect(xpath.nodes(page)).toEqual(independentNodes(page, source));
});
