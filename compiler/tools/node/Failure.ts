const CANNOT_RUN = 2;

export function reportFailure(program: string, error: unknown): never {
  console.error(`${program} has failed, through no fault of the book:`, error);
  process.exit(CANNOT_RUN);
}
