// Fills a served board with teams and their histories. The results are made up: no kernel runs.

import {createHash} from 'node:crypto';
import {DatabaseSync} from 'node:sqlite';

const qualities =
    ['Tiled', 'Pipelined', 'Strided', 'Aligned', 'Unrolled', 'Fused', 'Cached', 'Sparse'];
const animals = ['Otters', 'Pandas', 'Herons', 'Geckos', 'Yaks', 'Lynxes', 'Ibises'];
export const longName = (end) =>
    `The Society for the Very Thorough Study of Bank Conflicts, ${end}`;
export const teamNames = [
  ...animals.flatMap((animal) => qualities.map((quality) => `${quality} ${animal}`)),
  '乒乓缓冲小队',
  '<img src=x> & "sons"',
  longName('group A'),
  longName('group B'),
];

// Holds one transaction, so that the server sees all or nothing.
export function editBoard(site, edit) {
  using database = new DatabaseSync(site.db, {timeout: 15000});
  database.exec('BEGIN IMMEDIATE');
  const run = (sql, ...values) => database.prepare(sql).all(...values);
  const result = edit(run);
  database.exec('COMMIT');
  return result;
}

// Returns the submission's number.
export function addSubmission(run, team, time, text = `// ${team} at ${time}\n`) {
  run('INSERT OR IGNORE INTO teams (name, alias) VALUES (?, hex(randomblob(4)))', team);
  const [{id}] =
      run(`INSERT INTO submissions (team, name, main_file, seed, submitted_at)
       SELECT id, 'kernel.c', 'kernel.c', '1', ? FROM teams WHERE name = ? RETURNING id`,
          time, team);
  const digest = createHash('sha256').update(text).digest('hex');
  run('INSERT OR IGNORE INTO contents VALUES (?, CAST(? AS BLOB))', digest, text);
  run(`INSERT INTO files VALUES (?, 'kernel.c', ?)`, id, digest);
  return id;
}

// `outcomeOf` gives a case's cycles from its lower bound, or else {verdict, message}.
export function addRun(run, submission, problem, outcomeOf) {
  const [{team}] = run('SELECT team FROM submissions WHERE id = ?', submission);
  const [{id}] =
      run(`INSERT INTO runs (edition, submission, problem)
       SELECT edition, ?, id FROM problems WHERE id = ? RETURNING id`,
          submission, problem);
  const passes = [];
  for (const {position, bound} of run(
           'SELECT position, lower_bound_cycles AS bound FROM cases WHERE problem = ?', problem)) {
    const outcome = outcomeOf(bound);
    const cycles = outcome.verdict ? null : Math.round(outcome);
    run(`INSERT INTO results VALUES (?, ?, ?, ?, NULL,
           (SELECT cycles FROM bests WHERE problem = ? AND team = ? AND position = ?), 0, ?, '', '')`,
        id, position, outcome.verdict ?? 'pass', cycles, problem, team, position,
        outcome.message ?? '');
    if (!cycles) continue;
    passes.push(position, cycles);
    run(`INSERT INTO bests VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
         SET cycles = excluded.cycles, submission = excluded.submission
         WHERE excluded.cycles < cycles`,
        problem, team, position, cycles, submission);
  }
  run('UPDATE runs SET passes = ? WHERE id = ?', passes.join(' ') || null, id);
}

// Each team gets faster over the last five days, at its own pace.
export function fillBoard(site, rounds) {
  let state = 7;
  const random = () => (state = state * 48271 % 2147483647) / 2147483647;
  const days = 5 * 86400;
  const start = Math.floor(Date.now() / 1000) - days - 600;
  const events = teamNames.flatMap((team) => {
    const [limit, pace] = [1.3 + 3 * random(), 2 + 4 * random()];
    return Array.from({length: rounds}, (_, round) => {
      const when = (round + random()) / rounds;
      return {team, round, when, ratio: limit + 14 * Math.exp(-pace * when * 1.6)};
    });
  });
  editBoard(site, (run) => {
    const problems = run('SELECT id FROM problems ORDER BY id');
    for (const {team, round, when, ratio} of events.sort((a, b) => a.when - b.when)) {
      const submission = addSubmission(run, team, start + Math.floor(days * when));
      addRun(
          run, submission, problems[round % problems.length].id,
          (bound) => random() < 0.04 ? {verdict: 'wrong_answer', message: 'made up'} :
                                       bound * ratio * (1 + 0.3 * random()));
    }
  });
}
