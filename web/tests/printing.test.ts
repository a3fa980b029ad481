import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { RELEASED, ROOT, sandtable } from "./harness";
import { authoring } from "./suite";

authoring(
  "the PDFs are the command's bytes, and Typst is not fetched before they are asked for",
  async (author) => {
    await author.openConvoy();
    await author.turnTo("Sheets");
    await author.page.frameLocator("iframe").getByText("Captain Vauchez").first().waitFor();
    assert.match(
      author.site.served.filter((name) => name.endsWith(".wasm")).join(),
      /^assets.compiler[^,]*$/,
    );
    const files = unzipSync(readFileSync(await author.download("All PDFs")));
    sandtable(author.folder, "brief", join(RELEASED, "el_moungar.sand"), "--out", "sheets");
    const names = readdirSync(join(author.folder, "sheets")).filter((name) => !name.startsWith("."));
    assert.deepEqual(Object.keys(files).sort(), names.sort());
    for (const name of names)
      assert.ok(readFileSync(join(author.folder, "sheets", name)).equals(files[name] ?? Buffer.of()), name);
  },
);

authoring("each variant has its own sheets, which follow the text", async (author) => {
  await author.startNew("Variants");
  await author.append(
    'param rain = false\nvariant wet "A wet day": rain = true\nif rain {\n  special "Mud" "Guns cannot move."\n}\n',
  );
  await author.turnTo("Sheets");
  const sheet = author.page.frameLocator("iframe");
  await author.choose("Variant", "A wet day");
  await sheet.getByText("Guns cannot move.").waitFor();
  await author.choose("Variant", "The plain scenario");
  await sheet.getByText("Guns cannot move.").waitFor({ state: "detached" });
  await author.append('special "Fog" "Nobody sees far."\n');
  await sheet.getByText("Nobody sees far.").waitFor();
  await author.press("Options…");
  await author.choose("Table and distances", "Half");
  await author.press("Done");
  await sheet.getByText("3ft × 2ft").first().waitFor();
});

authoring("a camera's picture is made small enough to print", async (author) => {
  await author.startNew("Photographed");
  await author.turnTo("Story and rules");
  const photo = await author.page.evaluate<string>(`{
    const canvas = Object.assign(document.createElement("canvas"), { width: 2000, height: 1200 });
    const [pen, grain] = [canvas.getContext("2d"), new ImageData(2000, 1200)];
    for (let at = 0, noise = 1; at < grain.data.length; at++) grain.data[at] = at % 4 < 3 ? (noise = (noise * 48271) % 2147483647) % 128 : 255;
    pen.putImageData(grain, 0, 0);
    canvas.toDataURL().split(",")[1];
  }`);
  assert.ok(Buffer.from(photo, "base64").length > 5 << 20);
  await author.pick("Add a picture…", { "Table.png": Buffer.from(photo, "base64") }, "image/png");
  await author.hasWritten("![Table](pictures/table.jpg)");
  await author.sees("No mistakes found");
});

authoring("a picture that is dropped in is printed, and saved in the zip", async (author) => {
  await author.startNew("Pictured");
  await author.turnTo("Sheets");
  const bytes = [...readFileSync(join(ROOT, "docs/images/briefing.png"))];
  const dataTransfer = await author.page.evaluateHandle((bytes) => {
    const carried = new DataTransfer();
    carried.items.add(new File([new Uint8Array(bytes)], "The Old Mill.png", { type: "image/png" }));
    return carried;
  }, bytes);
  await author.page.dispatchEvent(".panel", "drop", { dataTransfer });
  await author.hasWritten("![The Old Mill](pictures/the_old_mill.png)");
  await author.page.frameLocator("iframe").getByRole("img", { name: "The Old Mill" }).waitFor();
  await author.press("Save or share");
  assert.deepEqual(Object.keys(unzipSync(readFileSync(await author.download("Save a zip")))), [
    "pictured.sand",
    "pictures/the_old_mill.png",
  ]);
});

authoring("a playtest gives the command's figures, can be stopped, and replays a game", async (author) => {
  await author.openConvoy();
  const { page } = author;
  const report = page.frameLocator(".panel iframe");
  await author.turnTo("Playtest");
  await author.choose("Games", "20");
  await author.press("Play");
  await report.getByText("20 games between bots").waitFor();
  const wanted = sandtable(RELEASED, "playtest", "el_moungar.sand", "--games", "20", "--format", "html");
  const tables = (html: string | null): unknown => html?.match(/<table[^]*?<\/table>/g);
  assert.deepEqual(tables(await page.locator(".panel iframe").getAttribute("srcdoc")), tables(wanted));

  await author.press("The raiders");
  const replay = page.frameLocator("dialog iframe");
  await replay.getByRole("button", { name: "Turn »" }).click();
  await replay.locator("#turn", { hasText: /Turn \d/ }).waitFor();
  await author.press("Close");

  await author.choose("Games", "5,000");
  await author.choose("Strategy", "As written: a first look");
  await author.choose("Vary", "relief turn");
  await author.type("Its values", "2, 7");
  await author.press("Play");
  await author.sees(/^[1-9]\d+ of 10,000 games/);
  await author.press("Stop");
  await report
    .getByText(
      "for each value of relief_turn, on the same seeds. This is only a first look, with the plans as written. The playtest was stopped early.",
    )
    .waitFor();
});
