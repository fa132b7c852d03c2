package week12;

public class EliminationGameEngine {
    public enum GAME_STATE { NOT_READY, READY, ROLLED, ROLLED2, LOST }

    private GameEntry[] m_entries = new GameEntry[12];
    private GAME_STATE m_state = GAME_STATE.NOT_READY;
    private DiceSelection m_dice;
    private int m_score;

    public EliminationGameEngine() {
        for (int i = 0; i < 12; i++) {
            m_entries[i] = new GameEntry(i + 1);
        }
    }

    public void resetGame() {
        for (int i = 0; i < 12; i++) {
            m_entries[i].clearSelected();
        }
        m_dice = new DiceSelection();
        m_score = 78;
        m_state = GAME_STATE.READY;
    }

    public void roll() {
        if (m_state == GAME_STATE.READY) {
            m_dice.roll();
            int die1 = m_dice.getDie1();
            int die2 = m_dice.getDie2();
            System.out.println("Rolled " + die1 + " and " + die2);

            // the player can take the total or else both dice
            if (!isSelected(die1 + die2) || (!isSelected(die1) && !isSelected(die2))) {
                m_state = GAME_STATE.ROLLED;
            } else {
                m_state = GAME_STATE.LOST;
            }
        }
    }

    public GAME_STATE selectEntry(int value) throws InvalidSelectionException {
        if (m_state == GAME_STATE.NOT_READY) {
            throw new InvalidSelectionException("The game has not started");
        }
        int die1 = m_dice.getDie1();
        int die2 = m_dice.getDie2();
        int total = die1 + die2;
        if (value == 0 || (value != die1 && value != die2 && value != total)) {
            throw new InvalidSelectionException("Invalid selection: " + value);
        }

        if (m_state == GAME_STATE.ROLLED) {
            if (die1 == die2 && value != total) {
                throw new InvalidSelectionException("You must pick the total");
            } else if (isSelected(value)) {
                m_state = GAME_STATE.LOST;
            } else {
                eliminate(value);
                m_state = value == total ? GAME_STATE.READY : GAME_STATE.ROLLED2;
            }
        } else if (m_state == GAME_STATE.ROLLED2) {
            if (isSelected(value) || value == total) {
                m_state = GAME_STATE.LOST;
            } else {
                eliminate(value);
                m_state = GAME_STATE.READY;
            }
        }
        return m_state;
    }

    private void eliminate(int value) {
        m_entries[value - 1].setSelected();
        m_score -= value;
    }

    public GAME_STATE getGameState() {
        return m_state;
    }

    public int getScore() {
        return m_score;
    }

    public int[] getDieValues() {
        int[] values = {m_dice.getDie1(), m_dice.getDie2()};
        return values;
    }

    public boolean isSelected(int value) {
        return m_entries[value - 1].isSelected();
    }

    public GameEntry[] getEntries() {
        return m_entries;
    }
}
