import {
  type Assignment,
  GRADE_TITLES,
  isAbsent,
  type Mark,
  NO_HAND_IN,
  NO_STANDINGS,
  type Student,
  shortfall,
} from "../../grade/index.ts";
import { counted } from "../../text/index.ts";
import { AUDIT_STYLE, findingPictures } from "../audit/index.ts";
import { BOARD_STYLE, boardDrawing } from "../candyland/index.ts";
import { type Content, type Html, html, listed, named, reportPage } from "../html/index.ts";

const STYLE = `${AUDIT_STYLE}${BOARD_STYLE}
.unknown, .review, .marks .unknown a { color: var(--second); }
.marks td.fail, .marks td.unknown { background: var(--card); font-weight: 700; }
.marks td.fail a { color: inherit; }
.marks td a { text-decoration: none; }
.marks .mark { padding-inline: .3rem; }
.bugs td:first-child { white-space: nowrap; }
.bugs small { display: block; color: var(--muted); overflow-wrap: anywhere; }
.marks thead .mark { font-size: .7rem; }
summary { cursor: pointer; color: var(--second); }
`;
const SIGNS = { pass: "✓", fail: "✗", unknown: "?" };

/** A file name for each student's page: safe on any disk, and distinct even where case is ignored. */
export function pageNames(students: readonly { name: string; id?: string | null }[]): string[] {
  const taken = new Set(["index"]);
  return students.map(({ name, id }) => {
    const text = `${name} ${id ?? ""}`.normalize().toLowerCase();
    const stem = [...(text.match(/[\p{L}\p{M}\d]+/gu)?.join("-") ?? "student")].slice(0, 60).join("");
    let free = stem;
    for (let copy = 2; taken.has(free); copy++) free = `${stem}-${copy}`;
    taken.add(free);
    return `${free}.html`;
  });
}

/** `files` are the names of the students' own pages. */
export function teacherPage(assignment: Assignment, students: readonly Student[], files: readonly string[]): string {
  const link = (student: Student, text: Content, rule = ""): Html =>
    html`<a href="${encodeURIComponent(files[students.indexOf(student)] ?? "")}${rule && `#${rule}`}">${text}</a>`;
  const rules = students[0]?.checks.map(({ rule }) => rule) ?? [];
  const review = students.filter(({ status }) => status === "review");
  const kept = students.filter(({ keptMark }) => keptMark);
  const present = students.filter((student) => !isAbsent(student));
  const scores = present.flatMap(({ status, score }) => (status === "marked" ? score : [])).sort((a, b) => a - b);
  const middle = ((scores[(scores.length - 1) >> 1] ?? 0) + (scores[scores.length >> 1] ?? 0)) / 2;
  const full = students.filter(({ score, maxScore }) => score === maxScore).length;

  const failed = (student: Student): Mark[] => shortfall(student).filter(({ result }) => result === "fail");
  const failures = present.flatMap((student) => failed(student).map((check) => ({ student, ...check })));
  const commonest = [...Map.groupBy(failures, ({ rule }) => rule)].sort(([, a], [, b]) => b.length - a.length);
  const bugs = commonest.map(
    ([rule, all]) => html`<tr><td>${counted(all.length, "student")}</td>
<th scope="row">${rule}</th><td>${all.map(({ student }, index) => [index > 0 && ", ", link(student, named(student.name, 40), rule)])}<small>For example: ${all[0]?.message}</small></td></tr>\n`,
  );
  const rows = students.map((student) => {
    const cells = student.checks.map((check) => {
      const { rule, result, message } = check;
      if (result === "pass") return html`<td class="mark pass">${SIGNS.pass}</td>`;
      if (!shortfall(student).includes(check)) return html`<td class="mark" title="${message}">–</td>`;
      return html`<td class="mark ${result}" title="${message}">${link(student, SIGNS[result], rule)}</td>`;
    });
    return html`<tr><th scope="row">${link(student, named(student.name, 40))}<small> ${[student.late ? "late" : [], student.readings ?? []].flat().join(", ")}</small></th><td class="number ${student.status}">${student.status === "review" ? "review" : student.score}</td>${isAbsent(student) ? html`<td class="note" colspan="${rules.length}">Handed in nothing</td>` : cells}</tr>\n`;
  });
  const reviews = review.map((student) => {
    const doubts = shortfall(student).filter(({ result }) => result === "unknown");
    return html`<h3>${link(student, named(student.name, 60))}: ${student.score} so far</h3>${articles(assignment, doubts, false)}`;
  });
  return reportPage(
    `${assignment.game} marks`,
    STYLE,
    html`<p class="kicker">Marks · ${assignment.game}</p>
<h1>${counted(students.length, "student")}: ${scores.length} marked${review.length > 0 && `, ${review.length} for review`}${present.length < students.length && `, ${students.length - present.length} handed in nothing`}</h1>
<p class="lead">${scores.length > 0 && `The median of those marked is ${Number(middle.toFixed(2))} of ${students[0]?.maxScore}. `}Full marks: ${full}. For your review: ${review.length > 0 ? html`<a href="#review">${review.length}</a>` : "none"}.</p>
${kept.length > 0 && html`<p class="review">The gradebook keeps the marks that it already had for ${listed(kept.map((student) => html`${link(student, named(student.name))} (${student.keptMark})`))}, in place of those below. To use Parlor's instead, empty that cell in the export and grade again.</p>`}
<div class="scroll" tabindex="0" role="region" aria-label="The class at a glance"><table class="marks">
<thead><tr><th scope="col">Student</th><th scope="col" class="number">Score</th>${rules.map((rule) => html`<th scope="col" class="mark" title="${GRADE_TITLES[rule]}">${rule}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>
<p class="note">✓ passed, ✗ failed, ? could not be decided, – not reached. A name leads to the page that you can send that student. If a program reads the assignment in another accepted way, that reading is listed beside the name. <code>--strict</code> accepts none of them.</p>
${bugs.length > 0 && html`<h2>The commonest faults</h2><table class="bugs"><tbody>${bugs}</tbody></table>`}
${review.length > 0 && html`<h2 id="review">For your review</h2><p>Their cells in the gradebook are left as they were, for you to fill.</p>`}
${reviews}`,
  );
}

/** It holds nothing of any other student's. `repeat` is the command that gives these marks again. */
export function studentPage(assignment: Assignment, student: Student, repeat: string): string {
  const { name, late, status, score, maxScore, checks, readings = [], program } = student;
  const faults = shortfall(student).sort((one, other) => one.result.localeCompare(other.result));
  const rows = checks.map((check) => {
    const { rule, result, message, points, maxPoints } = check;
    const isReached = result === "pass" || faults.includes(check);
    return html`<tr>${isReached ? html`<td class="${result}">${SIGNS[result]}</td>` : html`<td>–</td>`}<th scope="row">${rule}</th><td>${message === NO_STANDINGS ? message.slice(0, -1) : GRADE_TITLES[rule]}${!isReached && " (not reached)"}</td><td class="number">${points}&nbsp;/&nbsp;${maxPoints}</td></tr>\n`;
  });
  const used = assignment.configs.filter((config) => faults.some(({ evidence }) => evidence?.run === config.name));
  return reportPage(
    `${assignment.game}: ${name}`,
    STYLE,
    html`<p class="kicker">${assignment.game} · ${named(name, 80)}${late && " · late"}</p>
<h1>${score} of ${maxScore}${status === "review" && ", so far"}</h1>
<p class="lead">${status === "review" ? "Some checks could not be decided, and your teacher will look at them." : faults.length === 0 && "Every check passes."}</p>
${isAbsent(student) ? html`<p>${NO_HAND_IN}</p>` : articles(assignment, faults, true)}
${faults.length > 0 && !isAbsent(student) && html`<h2>See it again</h2><p>If your teacher has given you Parlor, this gives your program the same clock and answers, and so the same games:</p><pre>${repeat}</pre>`}
${used.map(({ name, text }) => html`<details><summary>To try it yourself, save this as ${name}, run <code>${program}</code> and type that name</summary><pre>${text}</pre></details>`)}
${!isAbsent(student) && html`<h2>Every check</h2><table><tbody>${rows}</tbody></table>`}
${readings.length > 0 && html`<p class="note">These readings of the assignment were accepted: ${readings.join(", ")}.</p>`}`,
  );
}

/** Checks that rest on the same lines are shown once. */
function articles({ configs }: Assignment, checks: readonly Mark[], anchored: boolean): Html[] {
  return [...Map.groupBy(checks, ({ message }) => message)].map(([message, all]) => {
    const { rule, result, evidence } = all[0] as Mark;
    const config = configs.find(({ name }) => name === evidence?.run)?.config;
    const rules = all.map(
      (check, index) => html`${index > 0 && ", "}<span${anchored && html` id="${check.rule}"`}>${check.rule}</span>`,
    );
    return html`<article><h3><span class="${result}">${SIGNS[result]}</span> ${rules}${all.length === 1 && `: ${GRADE_TITLES[rule]}`}</h3>
<p>${message}${evidence && html` <span class="note">From line ${evidence.line} of the output for ${evidence.run}.</span>`}</p>
${evidence && findingPictures(evidence, config && ((scene) => boardDrawing(config, scene)))}</article>\n`;
  });
}
