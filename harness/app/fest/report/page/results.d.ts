// What the page reads of results.json. harness/app/fest/results.rs says what each field means.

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
  status: string;
  cause: string;
  notes: string[];
  flags: string[];
  build_log: string;
  grade: Grade | null;
  diagnosis: Mutant | null;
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
  case: number | null;
  earns_bonus: boolean;
}

interface Failure {
  verdict: string;
  headline: string;
  detail: string;
  rules: string[];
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
