// What the page reads of results.json. harness/class/results/ says what each field means.

interface Results {
  kit: string;
  contract: string;
  options: Record<string, string>;
  warnings: string[];
  changes: { grades: Change<number>[]; options: Change<string>[] } | null;
  rules: { name: string; is_ruling: boolean; text: string }[];
  mutants: Mutant[];
  teams: Team[];
  cases: { kind: string; input: string; rules: string[]; catches: number[] }[];
  scenes: Scene[];
  failures: Failure[];
  scheme: { folder: string; visibility: string | null }[];
  disputes: Dispute[];
  regraded: string[];
  questions: Question[];
  bugs: Bug[];
}

interface Bug {
  id: string;
  title: string;
  may_quote_hidden: boolean;
  comment: string;
  input: string;
  expected: string;
  actual: string;
  case: number | null;
  teams: number[];
  evidence: string;
}

interface Question {
  asks: string;
  remedies: { how: string; lines: string }[];
}

interface Dispute {
  case: number;
  agreeing: number;
  working: number;
  headline: string;
  step: number | null;
  expected: string | null;
  actual: string | null;
}

interface Change<T> {
  name: string;
  before: T | null;
  after: T | null;
}

interface Mutant {
  name: string;
  rule: string | null;
  as_if: string | null;
}

interface Team {
  name: string;
  id: string | null;
  late: boolean;
  days_late: number;
  handed_in: string | null;
  deadline: string | null;
  adjustment: { points: number; deadline: string | null; reason: string } | null;
  is_held: boolean;
  ungraded?: string;
  total_now: number | null;
  status: string;
  cause: string;
  notes: string[];
  flags: string[];
  build_log: string;
  program?: string;
  source?: [name: string, text: string][];
  grade: Grade | null;
  diagnoses: Mutant[];
  tests: Test[];
  failed: { case: number; failure: number }[];
}

interface Grade {
  program: number;
  program_weight: number;
  groups: Group[];
  is_working: boolean;
  suite: number;
  suite_weight: number;
  suite_earned: number;
  suite_possible: number;
  bonus: number;
  bonus_cap: number;
  late_penalty_a_day: number;
  late_penalty: number;
  adjustment: number;
  total: number;
}

interface Group {
  name: string;
  passed: number;
  total: number;
  all_or_nothing: boolean;
  worth: number;
  earned: number;
}

interface Test {
  name: string;
  standing: string;
  reason: string;
  drop_reason?: string;
  case: number | null;
  earns_bonus: boolean;
}

interface Failure {
  verdict: string;
  blame: { mistake?: { rule: string }; rule?: string; candidates?: string[]; verdict?: [string, string] };
  headline: string;
  detail: string;
  rules: string[];
  candidates: string[];
  is_untried?: boolean;
  scene: number | null;
  actual: string | null;
  stdout: string;
  stderr: string;
  notes: string[];
}

interface Scene {
  step: number;
  action: string;
  expected: string | null;
  working: string;
  picture: string;
  svg: string | null;
}
