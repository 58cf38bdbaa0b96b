// The worker that Supervisor.ts starts.
import { workerData } from "node:worker_threads";
import { type Channel, connect } from "../Channel";
import type { Services } from "../Supervisor";
import { runProgram, type Start } from "./Program";

const { start, channel } = workerData as { start: Start; channel: Channel };
void runProgram(start, connect<Services>(channel), (bytes) => crypto.getRandomValues(bytes));
