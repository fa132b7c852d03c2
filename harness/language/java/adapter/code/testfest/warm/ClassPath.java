package testfest.warm;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;

/** A program's classes. None is defined before all that it names is known to be safe. */
final class ClassPath {
    private final String[] folders;
    private final Map<String, byte[]> admitted = new HashMap<>();

    ClassPath(String path) throws IOException {
        folders = path.split(":", -1);
        for (String folder : folders) {
            // By a service there, a program could change what the JDK's own classes do.
            if (!new File(folder).isDirectory() || new File(folder, "META-INF").exists()) {
                throw new IOException("its class path has more than classes in folders");
            }
        }
    }

    /** A class as it is to be defined. */
    byte[] admitted(String name) throws ClassNotFoundException {
        if (!admitted.containsKey(name)) {
            File file = fileOf(name.replace('.', '/'));
            try {
                if (file == null) {
                    throw new IOException("it is not among the program's");
                }
                admitted.put(name, new ClassFile(Files.readAllBytes(file.toPath()), this).admitted());
            } catch (IOException | RuntimeException refused) {
                throw new ClassNotFoundException(name + ": " + refused.getMessage());
            }
        }
        return admitted.get(name);
    }

    /** The file of one of the program's own classes, or null. The JDK's and ours come first. */
    File fileOf(String name) {
        for (String folder : folders) {
            File file = new File(folder, name + ".class");
            if (file.isFile() && !name.contains(".") && !name.startsWith("/")) {
                return ClassLoader.getSystemResource(name + ".class") == null ? file : null;
            }
        }
        return null;
    }

    /** Gives each class its static fields afresh. */
    ClassLoader newLoader() {
        return new ClassLoader(ClassPath.class.getClassLoader()) {
            private final ProtectionDomain domain = ClassPath.class.getProtectionDomain();

            @Override
            protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
                Class<?> loaded = findLoadedClass(name);
                if (loaded != null) {
                    return loaded;
                }
                // Asking the parent first would cost an exception for each class of each case.
                return admitted.containsKey(name) ? findClass(name) : super.loadClass(name, resolves);
            }

            @Override
            protected Class<?> findClass(String name) {
                try {
                    byte[] bytes = admitted(name);
                    return defineClass(name, bytes, 0, bytes.length, domain);
                } catch (ClassNotFoundException refused) {
                    throw Mains.cold();
                }
            }
        };
    }
}
