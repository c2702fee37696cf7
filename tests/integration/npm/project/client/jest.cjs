const { writeFileSync } = require("node:fs");

test("the package works in Jest's sandbox", async () => {
  const sessiondb = require("sessiondb");
  writeFileSync(process.env.SEEN, JSON.stringify(await require("./tour.cjs")(sessiondb, require("sessiondb/types"))));

  const sidecar = await sessiondb.startSidecar();
  const stats = await sessiondb.connect(sidecar.target).getStats();
  await sidecar.stop();
  expect(stats).toEqual({ ...stats, sessions: 0n });
}, 120_000);
