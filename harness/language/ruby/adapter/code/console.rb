# frozen_string_literal: true

module Testfest
  # Keeps the submission away from the harness's pipes. What it prints goes to standard error.
  module Console
    BYTES_A_CASE = 32 * 1024

    class << self
      def take_over
        @requests, @replies, @errors = [$stdin, $stdout, $stderr].map(&:dup)
        @replies.sync = @errors.sync = true
        $stdin.reopen(File::NULL)
        $stdout.reopen(@errors)
        [$stdout, $stderr].each do |stream|
          stream.define_singleton_method(:write) { |*texts| Console.show(texts.join) }
        end
        # Prints at load belong to no case.
        @bytes_left = 0
      end

      def renew
        @bytes_left = BYTES_A_CASE
      end

      def show(text)
        if @bytes_left.positive?
          @errors.write(text.byteslice(0, @bytes_left))
          @bytes_left -= text.bytesize
          @errors.write("\n(later prints are left out)\n") unless @bytes_left.positive?
        end
        text.bytesize
      end

      # Sends the harness one line.
      def reply(line)
        @replies.write("#{line}\n")
      end

      # The next input, on one line or on many; nil when there are no more.
      def next_document
        document = @requests.gets("\n") or return
        ending = document.match?(%r{\A<[^>]*/>}) ? '/>' : '</'
        document << @requests.readline("\n") until document.include?(ending)
        document
      end
    end
  end
end
