# frozen_string_literal: true

module Testfest
  # One of a submission's files, with what it seems to define. Its trouble is a syntax error.
  SourceFile = Struct.new(:number, :name, :role, :constants, :functions, :trouble) do
    # All that the harness has listed, the likeliest first.
    def self.planned
      File.readlines("#{__dir__}/plan", chomp: true).each_with_index.map do |line, number|
        name, role, constants, functions = line.split("\t")
        new(number, name, role, constants.to_s.split, functions.to_s.split)
      end
    end

    def text
      File.read("#{__dir__}/sources/#{number}")
    end

    # None if it has a syntax error.
    def needed_statements
      Statement.within(text, name).select(&:needed?)
    rescue SyntaxError => e
      self.trouble = e.message.lines.first(12).join.chomp
      []
    end
  end
end
