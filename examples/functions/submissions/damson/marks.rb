# frozen_string_literal: true

# Right.
module Marks
  def self.average(marks)
    marks.empty? ? 0 : marks.sum.fdiv(marks.size)
  end

  def self.letter(mark)
    return 'A' if mark >= 80

    mark >= 60 ? 'B' : 'F'
  end

  def self.sort_in_place(marks)
    marks.sort!
  end
end
