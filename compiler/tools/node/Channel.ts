// A program is synchronous, and runs in a worker. What Node.js can only do by waiting, it asks of
// the main thread, and it sleeps until that answers.
import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { sharedFlag } from "./SharedFlag";

/** The worker's end. */
export interface Channel {
  port: MessagePort;
  hasAnswer: Int32Array;
}

type Methods = Record<string, (...given: never[]) => unknown>;

export type Blocking<Services> = {
  [Name in keyof Services]: Services[Name] extends (...given: infer Given) => infer Result
    ? (...given: Given) => Awaited<Result>
    : never;
};

export function offer(services: Methods): Channel {
  const { port1, port2 } = new MessageChannel();
  const hasAnswer = sharedFlag();
  async function answer(name: string, given: never[]): Promise<void> {
    port1.postMessage(await services[name]?.(...given));
    Atomics.store(hasAnswer, 0, 1);
    Atomics.notify(hasAnswer, 0);
  }
  port1.on("message", ([name, given]: [string, never[]]) => void answer(name, given));
  return { port: port2, hasAnswer };
}

export function connect<Services>({ port, hasAnswer }: Channel): Blocking<Services> {
  function ask(name: string | symbol, given: unknown[]): unknown {
    Atomics.store(hasAnswer, 0, 0);
    port.postMessage([name, given]);
    while (Atomics.load(hasAnswer, 0) === 0) Atomics.wait(hasAnswer, 0, 0);
    return receiveMessageOnPort(port)?.message;
  }
  const get =
    (_: object, name: string | symbol) =>
    (...given: unknown[]) =>
      ask(name, given);
  return new Proxy({}, { get }) as Blocking<Services>;
}
