struct Account {
    int doubled() { return total() * 2; }
    int total() { return balance + this.bonus; }
    void pay(int balance) { this.balance -= balance; }
    static int fee() { return RATE; }
    int after_fee();
    static const int RATE = 3;
    int balance, bonus;
};

int Account::after_fee() { return total() - fee(); }
Account open(int balance) { Account a = { balance, 1 }; return a; }

[numthreads(1, 1, 1)]
void main() {
    Account accounts[2] = { open(I(10)), open(20) };
    accounts[I(1)].pay(5);
    show(int2(accounts[0].doubled(), accounts[1].after_fee()));  //= 22 13
    show(int2(Account::fee(), open(7).total()));                 //= 3 8
}
