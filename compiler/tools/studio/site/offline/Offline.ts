import type { Workspace } from "../../page/files/Workspace";
import { Signal } from "../../page/Signal";
import { cache, manifest } from "../Assets";
import { hasRoomToSpare, TAKE_OVER } from "./Cache";

/** The extras wait for the writer's first steps: this long with a book open, and this with none. */
const EXTRAS_DELAY_MILLISECONDS = { writing: 5_000, looking: 30_000 };

/** How much of the site works without a network. */
export type Readiness = "impossible" | "preparing" | "partial" | "whole";

const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

function firstSteps(workspace: Workspace): Promise<void> {
  const opened = new Promise<void>((resolve) => {
    const check = (): void => (workspace.bookPath === "" ? undefined : resolve());
    workspace.bookChosen.listen(check);
    check();
  });
  const { writing, looking } = EXTRAS_DELAY_MILLISECONDS;
  return Promise.race([opened.then(() => pause(writing)), pause(looking)]);
}

async function canAffordExtras(): Promise<boolean> {
  const { connection } = navigator as { connection?: { saveData: boolean } };
  return connection?.saveData !== true && (await hasRoomToSpare());
}

/** The page's side of working offline, and of updates. */
export class Offline {
  readiness: Readiness = "preparing";
  /** A newer version of the site, which is ready to start. */
  update?: ServiceWorker;
  readonly changed = new Signal();

  /** It never throws: see `readiness`. */
  async prepare(workspace: Workspace): Promise<void> {
    const moment = firstSteps(workspace);
    try {
      // There is no `serviceWorker` without HTTPS.
      const registration = await navigator.serviceWorker.register("service-worker.js");
      // A browser looks for an update only as a page loads, and a writer's tab stays open for days.
      document.addEventListener("visibilitychange", () => {
        if (!document.hidden) registration.update().catch(() => undefined);
      });
      await this.follow(registration);
      this.setReadiness("partial");
      const isWhole = async (): Promise<boolean> =>
        (await cache.lacking(manifest.extras)).length === 0;
      if (!(await isWhole()) && (await canAffordExtras()))
        await moment.then(() => cache.keep(manifest.extras));
      if (await isWhole()) this.setReadiness("whole");
    } catch {
      if (this.readiness === "preparing") this.setReadiness("impossible");
    }
  }

  /** Reloads the page as the newer version. */
  startUpdate(): Promise<void> {
    const { serviceWorker } = navigator;
    return new Promise((_, reject) => {
      serviceWorker.oncontrollerchange = () => location.reload();
      serviceWorker.onmessage = () => {
        serviceWorker.oncontrollerchange = null;
        reject(new Error("Close the studio’s other tabs first."));
      };
      if (this.update?.state === "installed") this.update.postMessage(TAKE_OVER);
      else location.reload();
    });
  }

  /** Watches for updates. Settles when some version is in the cache, or the first has failed. */
  private follow(registration: ServiceWorkerRegistration): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = (): void => {
        const { installing, waiting, active } = registration;
        installing?.addEventListener("statechange", check);
        waiting?.addEventListener("statechange", check);
        if (active) resolve();
        else if (!installing && !waiting) reject(new Error("The site could not be stored."));
        this.update = (active && waiting) ?? undefined;
        this.changed.send();
      };
      registration.addEventListener("updatefound", check);
      check();
    });
  }

  private setReadiness(readiness: Readiness): void {
    this.readiness = readiness;
    this.changed.send();
  }
}
