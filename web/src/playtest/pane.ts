// Games between bots: their report, and one of them step by step.

import { Connection } from "../compiler/connection";
import type { Game, Strategies } from "../compiler/protocol";
import { button, counted, fill, html, labelled, prose, select, setAttributes, setChoices } from "../dom";
import { filesOf } from "../keeping/project";
import { attempt, reasonOf, showDialog } from "../messages";
import type { Session } from "../session";
import { pageFrame } from "../sheets";
import { type Plan, Run } from "./run";

const COUNTS = [20, 100, 500, 1000, 5000].map(
  (count) => [String(count), count.toLocaleString("en")] as const,
);

const DEPTHS = [
  ["", "Each side’s best"],
  ["quick", "As written: a first look"],
] as const;

interface Snapshot {
  game: Game;
  files: Plan["files"];
}

export class PlaytestPane {
  readonly element: HTMLElement;
  private readonly helper = new Connection();
  private readonly games = select(COUNTS);
  private readonly depth = select(DEPTHS);
  private readonly param = select([], () => this.show());
  private readonly values = html("input", { type: "text", placeholder: "3..9, or 4, 8, 12", size: 12 });
  private readonly valuesField = labelled("Its values", this.values);
  private readonly start = button("Play", () => (this.run ? this.run.stop() : this.play()), {
    class: "primary",
  });
  private readonly progress = html("progress", { "aria-label": "Games played" });
  private readonly count = html("span");
  private readonly running = html("div", { class: "bar running", hidden: true }, this.progress, this.count);
  private readonly typical = html("div", { class: "bar", hidden: true });
  private readonly notice = html("p", { class: "notice", role: "status" });
  private readonly frame = pageFrame("The report of the playtest");
  private readonly welcome = html(
    "div",
    { class: "empty" },
    html("h2", {}, "Is it fair?"),
    html(
      "p",
      {},
      "Bots play your scenario many times over, on this computer. Each side looks for its best strategy, and the report says who then won, and how.",
    ),
    html(
      "p",
      {},
      "To find the fairest strength or turn of arrival, make it a param in the text, and vary it here.",
    ),
  );
  private run: Run | undefined;

  constructor(private readonly session: Session) {
    this.games.value = "100";
    this.frame.hidden = true;
    const watch = button("Watch one game", () =>
      attempt(async () => this.replay(await this.snapshot(), 1 + Math.floor(Math.random() * 9999), {})),
    );
    const bar = html(
      "div",
      { class: "bar" },
      labelled("Games", this.games),
      labelled("Strategy", this.depth),
      labelled("Vary", this.param),
      this.valuesField,
      html("div", { class: "buttons" }, this.start, watch),
    );
    this.element = html(
      "div",
      { class: "page-pane" },
      bar,
      this.running,
      this.notice,
      this.typical,
      this.welcome,
      this.frame,
    );
    session.on(["map"], () => this.show());
    session.on(
      ["text"],
      () =>
        !this.frame.hidden && fill(this.notice, "The scenario has changed since these games were played."),
    );
  }

  show(): void {
    setChoices(this.param, [
      ["", "Nothing"],
      ...(this.session.map?.params ?? []).map((name) => [name, name.replaceAll("_", " ")] as const),
    ]);
    this.valuesField.hidden = !this.param.value;
  }

  close(): void {
    this.run?.stop();
    this.helper.stop();
  }

  private async snapshot(): Promise<Snapshot> {
    await this.session.settled();
    return { game: this.session.game, files: filesOf(this.session.project) };
  }

  private async play(): Promise<void> {
    this.start.disabled = true;
    fill(this.notice);
    try {
      const param = this.param.value || null;
      const values = param
        ? await this.session.compiler.ask("sweep", { param, values: this.values.value })
        : [""];
      const { game, files } = await this.snapshot();
      const testing = { ...game, games: Number(this.games.value), quick: !!this.depth.value, param };
      const plan = { testing, files, values };
      const run = new Run(plan, (played, all) => {
        setAttributes(this.progress, { value: played, max: all });
        fill(this.count, `${played.toLocaleString("en")} of ${counted(all, "game")}`);
      });
      this.progress.removeAttribute("value");
      fill(this.count);
      this.showRunning(run);
      await run.play();
      await this.report(plan, game, run);
    } catch (error) {
      fill(this.notice, "There is no report. ", ...prose(reasonOf(error)));
    } finally {
      this.showRunning(undefined);
    }
  }

  private showRunning(run: Run | undefined): void {
    this.run = run;
    this.start.disabled = false;
    this.running.hidden = !run;
    fill(this.start, run ? "Stop" : "Play");
  }

  private async report({ testing, files }: Plan, game: Game, run: Run): Promise<void> {
    await this.helper.hold(files);
    const report = await this.helper.ask("report", { ...testing, steps: await run.steps(this.helper) });
    [this.frame.srcdoc, this.frame.hidden, this.welcome.hidden, this.typical.hidden] = [
      report.html,
      false,
      true,
      !report.typical.length,
    ];
    const wins = report.typical.map(([side, seed, strategies]) =>
      button(side, () => attempt(() => this.replay({ game, files }, seed, strategies))),
    );
    fill(this.typical, html("span", {}, "Watch a typical win for"), ...wins);
  }

  /** Its page has a script of its own, so the frame is shut off from this one. */
  private async replay({ game, files }: Snapshot, seed: number, strategies: Strategies): Promise<void> {
    await this.helper.hold(files);
    const srcdoc = await this.helper.ask("replay", { ...game, seed, strategies });
    const frame = html("iframe", { title: "The game, step by step", sandbox: "allow-scripts", srcdoc });
    showDialog("A game between bots", [frame], "whole");
  }
}
