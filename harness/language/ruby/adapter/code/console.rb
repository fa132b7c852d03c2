# frozen_string_literal: true

module Testfest
  # The harness's pipes, and the submission's streams, which cannot close them or read from them.
  module Console
    BYTES_ASIDE = 32 * 1024

    class << self
      def take_over
        @requests, @replies, @errors = [$stdin, $stdout, $stderr].map(&:dup)
        @replies.sync = @errors.sync = $stdout.sync = true
        $stdin.reopen(File::NULL)
        @streams = [$stdout, $stderr].each do |stream|
          stream.define_singleton_method(:write) { |*texts| Console.show(texts.join) }
        end
        # Prints at load belong to no case.
        @bytes_left = 0
      end

      # Lets a case print as any program does.
      def renew
        @streams.each { |stream| stream.singleton_class.remove_method(:write) }
      end

      # The same where prints are no part of an answer: the first of them go to standard error.
      def renew_aside
        @bytes_left = BYTES_ASIDE
      end

      def show(text)
        if @bytes_left.positive?
          @errors.write(text.byteslice(0, @bytes_left))
          @bytes_left -= text.bytesize
          @errors.write("\n(later prints are left out)\n") unless @bytes_left.positive?
        end
        text.bytesize
      end

      # Nil when there are no more.
      def next_request
        line = @requests.gets("\n") or return
        @mark, request = line.split(' ', 2)
        JSON.parse(request, max_nesting: false)
      end

      # Sends one record of a reply.
      def record(record)
        @streams.each { |stream| stream.flush unless stream.closed? }
        @replies.write("#{@mark} #{record}\n")
      end

      # Sends one line of what an examination finds: a tag, and the lines of a message.
      def tell(tag, *lines)
        @replies.write("testfest\t#{tag}\t#{fields(lines)}\n")
      end

      # Lines as fields of one line.
      def fields(lines)
        lines.map { |line| utf8(line)[0, 200].tr("\t\r\n", ' ') }.join("\t")
      end

      # A plain string with the same letters, whatever its class and encoding.
      def utf8(text)
        text = String.new(text)
        is_bytes = [Encoding::BINARY, Encoding::US_ASCII].include?(text.encoding)
        (is_bytes ? text.force_encoding('UTF-8') : text.encode('UTF-8', invalid: :replace, undef: :replace)).scrub
      end
    end
  end
end
