class Broken { static int broken() { return 1 } }
