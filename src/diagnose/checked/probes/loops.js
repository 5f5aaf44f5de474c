const cairn_mix = (state, value) => state * 1.37 + value;
const cairn_turn = (() => {
  const turns = new Float64Array(256), states = new Float64Array(256), changed = new Uint8Array(256);
  const start = Date.now();
  let total = 0, next = 100;
  return (loop, state) => {
    turns[loop]++;
    if (state !== states[loop]) changed[loop] = 1;
    states[loop] = state;
    if (++total >= next) {
      let report = `\ncairn-time ${Date.now() - start}\n`;
      turns.forEach((count, at) => { if (count) report += `cairn-loop ${at} ${count} ${changed[at]}\n`; });
      process.stderr.write(report);
      turns.fill(0);
      changed.fill(0);
      next += total / 4 + 100;
    }
    return false;
  };
})();
