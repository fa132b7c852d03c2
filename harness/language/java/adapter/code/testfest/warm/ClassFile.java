package testfest.warm;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * Checks what a class file names, and points its exits and its hash tables at ours.
 *
 * <p>Chapter 4 of the Java Virtual Machine Specification has the format, and chapter 6 the instructions.
 */
final class ClassFile {
    private static final int TEXT = 1;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;
    private static final int METHOD_HANDLE = 15;
    /** The bytes that follow each tag of the constant pool. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    /** The length of each instruction, with sixteen to a word. It is 0 where it varies. */
    private static final String LENGTHS = ("1111111111111111 2323322222111111 1111111111111111 1111112222211111 "
            + "1111111111111111 1111111111111111 1111111111111111 1111111111111111 1111311111111111 "
            + "1111111113333333 3333333332001111 1133333335532311 3311043355").replace(" ", "");
    private static final int TABLE_SWITCH = 170;
    private static final int LOOKUP_SWITCH = 171;
    private static final int GET_STATIC = 178;
    private static final int FIRST_INVOKE = 182;
    private static final int INVOKE_SPECIAL = 183;
    private static final int LAST_INVOKE = 185;
    private static final int NEW = 187;
    private static final int WIDE = 196;
    private static final int INCREMENT = 132;

    private final ByteBuffer bytes;
    private final ClassPath path;
    /** Where each constant starts. */
    private final int[] places;
    private final int poolEnd;
    private final ByteArrayOutputStream added = new ByteArrayOutputStream();
    private final Map<String, Integer> standIns = new HashMap<>();

    ClassFile(byte[] content, ClassPath path) {
        this.path = path;
        bytes = ByteBuffer.wrap(content);
        places = new int[number(8)];
        int place = 10;
        for (int index = 1; index < places.length; index++) {
            places[index] = place;
            int tag = content[place];
            place += 1 + SIZES[tag] + (tag == TEXT ? number(place + 1) : 0);
            index += SIZES[tag] / 8;
        }
        poolEnd = place;
    }

    /** The class as it is to be defined. The exception says what it uses that is not known to be safe. */
    byte[] admitted() throws IOException {
        int place = poolEnd + 6;
        // Its parents are the only classes whose members it can use under its own name.
        String parent = className(number(place - 2));
        require(isUsable(parent) && Tables.standInFor(parent) == null, parent);
        for (int left = number(place); left > 0; left--) {
            require(isUsable(className(number(place + 2 * left))), "an interface");
        }
        readMembers(readMembers(place + 2 + 2 * number(place)));
        for (int index = 1; index < places.length; index++) {
            int tag = places[index] == 0 ? 0 : bytes.get(places[index]);
            if (tag >= FIELD && tag <= INTERFACE_METHOD) {
                admitReference(index);
            } else if (tag == METHOD_HANDLE) {
                // By one, `hashCode` could be called from anywhere.
                require(!isHashing(number(places[index] + 2)), "a hash code");
            }
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        bytes.putShort(8, (short) (places.length + 2 * standIns.size()));
        file.write(bytes.array(), 0, poolEnd);
        added.writeTo(file);
        file.write(bytes.array(), poolEnd, bytes.limit() - poolEnd);
        return file.toByteArray();
    }

    private void admitReference(int index) throws IOException {
        int place = places[index];
        String owner = className(number(place + 1));
        String name = memberName(index);
        String type = text(number(places[number(place + 3)] + 3));
        boolean isOwn = owner.startsWith("[") || path.fileOf(owner) != null;
        require(Safe.allows(isOwn ? null : owner, name, type), owner + "." + name);
        if (owner.equals("java/lang/System") && name.equals("exit")) {
            bytes.putShort(place + 1, standIn("testfest/warm/Mains"));
        } else if (name.equals("<init>") && Tables.standInFor(owner) != null) {
            bytes.putShort(place + 1, standIn(Tables.standInFor(owner)));
        }
    }

    private boolean isUsable(String name) {
        return path.fileOf(name) != null || Safe.isWhole(name);
    }

    /** Goes through the fields or the methods, and tells where they end. */
    private int readMembers(int start) throws IOException {
        int place = start + 2;
        for (int members = number(start); members > 0; members--) {
            String name = text(number(place + 2));
            require(!name.equals("finalize"), "a finalizer");
            int attributes = number(place + 6);
            for (place += 8; attributes > 0; attributes--) {
                if (text(number(place)).equals("Code")) {
                    readCode(place + 14, bytes.getInt(place + 10), name.equals("hashCode"));
                }
                place += 6 + bytes.getInt(place + 2);
            }
        }
        return place;
    }

    /** Only `hashCode` may ask for hash codes, and only of its own fields, which {@link Tables} looks at. */
    private void readCode(int start, int length, boolean isHashCode) throws IOException {
        for (int place = start; place < start + length; place += lengthAt(place, start)) {
            int code = bytes.get(place) & 255;
            if (code == NEW && Tables.standInFor(className(number(place + 1))) != null) {
                bytes.putShort(place + 1, standIn(Tables.standInFor(className(number(place + 1)))));
            } else if (code >= FIRST_INVOKE && code <= LAST_INVOKE) {
                int method = number(place + 1);
                require(!isHashing(method) || isHashCode && code != INVOKE_SPECIAL, "a hash code");
                require(!isHashCode || !memberName(method).equals("getClass"), "the hash code of a class");
            }
            require(!isHashCode || code != GET_STATIC, "the hash code of a static field");
        }
    }

    private int lengthAt(int place, int start) {
        int code = bytes.get(place) & 255;
        int table = place + 4 - (place - start) % 4;
        switch (code) {
            case TABLE_SWITCH:
                return table - place + 16 + 4 * (bytes.getInt(table + 8) - bytes.getInt(table + 4));
            case LOOKUP_SWITCH:
                return table - place + 8 + 8 * bytes.getInt(table + 4);
            case WIDE:
                return (bytes.get(place + 1) & 255) == INCREMENT ? 6 : 4;
            default:
                return LENGTHS.charAt(code) - '0';
        }
    }

    /** The index of one of our classes, which is added to the pool. */
    private short standIn(String name) throws IOException {
        if (!standIns.containsKey(name)) {
            int index = places.length + 2 * standIns.size();
            DataOutputStream pool = new DataOutputStream(added);
            pool.write(TEXT);
            pool.writeUTF(name);
            pool.write(CLASS);
            pool.writeShort(index);
            standIns.put(name, index + 1);
        }
        return standIns.get(name).shortValue();
    }

    private static void require(boolean isSafe, String what) throws IOException {
        if (!isSafe) {
            throw new IOException("it uses " + what);
        }
    }

    private boolean isHashing(int method) {
        return Safe.mayHashAnIdentity(className(number(places[method] + 1)), memberName(method));
    }

    private String memberName(int index) {
        return text(number(places[number(places[index] + 3)] + 1));
    }

    private String className(int index) {
        return text(number(places[index] + 1));
    }

    private String text(int index) {
        return new String(bytes.array(), places[index] + 3, number(places[index] + 1), StandardCharsets.UTF_8);
    }

    private int number(int place) {
        return bytes.getChar(place);
    }
}
