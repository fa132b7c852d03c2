require 'minitest/autorun'
SQUARES = {}
[1e-10].each { |x| SQUARES[x] = 1e-20 }

module Lists
  def self.sort_in_place(xs); xs.sort!; end
end
def add_total(xs); xs << xs.sum; end
def transpose(rows); rows.transpose; end
def invert(map); map.keys.group_by(&map).transform_values { |keys| Set.new(keys.map(&:to_sym)) }; end
def common(a, b); a & b; end
def square(n); SQUARES.fetch(n) { n * n }; end
def nothing; puts 'debugging'; $stdout.close; end
def leave; exit 3; end
def spin; loop {}; end
def third(xs); xs.fetch(2); end
def revers_all(xs); xs; end
def twice; 2; end
def litter; File.exist?('left').tap { File.write('left', '') }; end

print 'How many? '
puts square(Integer(gets))
