// One playtest, shared among a worker for each core.

import { Connection, Stopped } from "../compiler/connection";
import type { Testing } from "../compiler/protocol";

/** The most games that a worker takes at once: stopping loses the shares that are under way. */
const MOST_IN_A_SHARE = 60;
const MOST_WORKERS = 32;

export interface Plan {
  testing: Testing;
  files: Record<string, string | Blob>;
  /** One empty value, if there is no param. */
  values: string[];
}

/** The playtest of one value. It goes by steps, and every game of a step must be played before the next. */
interface Trial {
  value: string;
  state: string | null;
  /** Of the present step: its games, how many are handed out and how many are back, and what those gave. */
  games: number;
  handedOut: number;
  back: number;
  parts: string[];
  /** Of all its steps. */
  played: number;
  all: number;
}

export class Run {
  private readonly trials: Trial[];
  private readonly workers: Connection[];
  private isStopped = false;
  private busy = 0;
  private waiting: (() => void)[] = [];

  constructor(
    private readonly plan: Plan,
    private readonly onProgress: (played: number, all: number) => void,
  ) {
    const counts = { games: 0, handedOut: 0, back: 0, played: 0, all: 0 };
    this.trials = plan.values.map((value) => ({ value, state: null, parts: [], ...counts }));
    this.workers = Array.from(
      { length: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS) },
      () => new Connection(),
    );
  }

  async play(): Promise<void> {
    const unstarted = [...this.trials];
    try {
      await Promise.all(this.workers.map((worker) => this.work(worker, unstarted)));
    } catch (error) {
      if (!this.isStopped) throw error;
    } finally {
      this.stop();
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const worker of this.workers) worker.stop();
  }

  /** Each value with its last state, which takes in the games of a step that was cut short. */
  async steps(helper: Connection): Promise<[string, string | null][]> {
    for (const trial of this.trials) if (trial.parts.length) await this.advance(helper, trial);
    return this.trials.map(({ value, state }) => [value, state]);
  }

  private async work(worker: Connection, unstarted: Trial[]): Promise<void> {
    await worker.hold(this.plan.files);
    while (!this.isStopped) {
      // The values advance together, so that a sweep which is stopped early still compares them all.
      const open = this.trials.filter((it) => it.handedOut < it.games);
      const trial = unstarted.shift() ?? open.sort((a, b) => a.played - b.played)[0];
      if (trial) await this.serve(worker, trial);
      else if (this.busy) await new Promise<void>((resolve) => this.waiting.push(resolve));
      else return;
    }
  }

  private async serve(worker: Connection, trial: Trial): Promise<void> {
    this.busy += 1;
    try {
      if (trial.state !== null) await this.playShare(worker, trial, trial.state);
      if (trial.back === trial.games) await this.advance(worker, trial);
    } catch (error) {
      // A value with which the scenario does not compile is for the report to tell of.
      if (this.plan.testing.param === null || error instanceof Stopped) throw error;
      Object.assign(trial, { handedOut: trial.games, all: trial.played, parts: [] });
    } finally {
      this.busy -= 1;
      for (const wake of this.waiting.splice(0)) wake();
    }
    const sum = (count: "played" | "all"): number => this.trials.reduce((sum, it) => sum + it[count], 0);
    this.onProgress(sum("played"), sum("all"));
  }

  private async playShare(worker: Connection, trial: Trial, state: string): Promise<void> {
    const share = Math.min(Math.ceil(trial.games / this.workers.length), MOST_IN_A_SHARE);
    const from = trial.handedOut;
    const to = (trial.handedOut = Math.min(from + share, trial.games));
    const part = await worker.ask("play", { ...this.plan.testing, value: trial.value, state, from, to });
    trial.parts.push(part);
    trial.back += to - from;
    trial.played += to - from;
  }

  private async advance(worker: Connection, trial: Trial): Promise<void> {
    const { value, state, parts } = trial;
    const next = await worker.ask("advance", { ...this.plan.testing, value, state, parts });
    Object.assign(trial, next, { handedOut: 0, back: 0, parts: [] });
  }
}
