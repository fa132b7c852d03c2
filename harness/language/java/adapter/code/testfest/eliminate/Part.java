package testfest.eliminate;

/** One of the three classes that are handed in, and the kind of input that it answers. */
enum Part {
    ENTRY("GameEntry", "entry"),
    DICE("DiceSelection", "dice"),
    ENGINE("EliminationGameEngine", "eliminate");

    final String className;
    final String kind;

    Part(String className, String kind) {
        this.className = className;
        this.kind = kind;
    }

    static Part answering(String kind) {
        for (Part part : values()) {
            if (part.kind.equals(kind)) {
                return part;
            }
        }
        throw new IllegalArgumentException("no class answers <" + kind + ">");
    }
}
