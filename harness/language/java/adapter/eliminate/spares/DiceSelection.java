/** Dice for the engine of a submission whose own are missing or unfit. */
public class DiceSelection {
    private final java.util.Random random = new java.util.Random();
    private int die1;
    private int die2;

    public DiceSelection() {}

    public void roll() {
        die1 = 1 + random.nextInt(6);
        die2 = 1 + random.nextInt(6);
    }

    public int getDie1() {
        return die1;
    }

    public int getDie2() {
        return die2;
    }

    public void reset() {
        die1 = 0;
        die2 = 0;
    }
}
