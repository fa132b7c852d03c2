package bank;

import org.junit.Before;

public class Account {
    static class InsufficientFunds extends Exception {}

    private static int count;
    private final String owner;
    private long balance;

    public Account(String owner, long balance) {
        this.owner = owner;
        this.balance = balance;
        count++;
    }

    public static int count() { return count; }
    public boolean isEmpty() { return balance == 0; }
    public void show() { System.out.println(owner + ": " + balance + " €"); }
    static int twice() { return 1; }

    public void withdraw(int amount) throws InsufficientFunds {
        if (amount < 0) throw new NumberFormatException();
        if (amount > balance) throw new InsufficientFunds();
    }
}
