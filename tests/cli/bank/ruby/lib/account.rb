module Bank
  class InsufficientFunds < StandardError; end

  class Account
    @@count = 0
    def self.count
      @@count
    end

    attr_reader :balance

    def initialize(owner, balance)
      @owner, @balance = owner, balance
      @@count += 1
    end

    def withdraw(amount)
      raise ArgumentError if amount < 0
      raise InsufficientFunds if amount > @balance
    end

    def empty?; @balance.zero?; end
    def show; puts "#{@owner}: #{@balance} €"; end
  end
end

def twice; 1; end
Bank::Account.new('demo', gets.to_i).show
