# frozen_string_literal: true

module Testfest
  # What a case can leave behind outside its own process, held against how things were at the start.
  class Traces
    def initialize
      @folders = [Dir.pwd, ENV.fetch('TMPDIR', '/tmp')]
      @files = files
    end

    # Has the block run a case, and tells whether that left no file and no process behind.
    def watch
      reader, writer = IO.pipe
      # Whatever the case starts holds this open for as long as it lives.
      writer.close_on_exec = false
      yield
      writer.close
      reader.read_nonblock(1, exception: false).nil? && files == @files
    ensure
      reader.close
    end

    private

    def files
      @folders.flat_map { |folder| within(folder) }
    end

    def within(path)
      status = File.lstat(path)
      names = status.directory? ? Dir.children(path).sort - ['.testfest'] : []
      [[path, status.ctime, status.size], *names.flat_map { |name| within(File.join(path, name)) }]
    rescue SystemCallError
      []
    end
  end
end
