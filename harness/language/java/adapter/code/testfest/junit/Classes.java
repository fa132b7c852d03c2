package testfest.junit;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One loading of the tests and the program. Their classes come from memory, so no file can replace one. */
final class Classes extends URLClassLoader {
    private final Map<String, byte[]> compiled;

    /** Resources are found in the `folders`. */
    Classes(Map<String, byte[]> compiled, List<String> folders, ClassLoader libraries) throws IOException {
        super(places(folders), libraries);
        this.compiled = compiled;
        setDefaultAssertionStatus(true);
    }

    static URL[] places(List<String> paths) throws IOException {
        URL[] places = new URL[paths.size()];
        for (int index = 0; index < places.length; index++) {
            places[index] = new File(paths.get(index)).toURI().toURL();
        }
        return places;
    }

    /** The class files below a folder, by the names of their classes. */
    static Map<String, byte[]> in(String folder) throws IOException {
        Map<String, byte[]> found = new HashMap<>();
        try (Stream<Path> files = Files.walk(Paths.get(folder))) {
            for (Path file : (Iterable<Path>) files.filter(Files::isRegularFile)::iterator) {
                String name = Paths.get(folder).relativize(file).toString();
                found.put(name.substring(0, name.lastIndexOf('.')).replace('/', '.'), Files.readAllBytes(file));
            }
        }
        return found;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = compiled.get(name);
        if (bytes == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }
}
