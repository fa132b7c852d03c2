package testfest.calls;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.List;
import java.util.StringJoiner;
import testfest.Json;

/** Why a step cannot be taken. Its message is the record that says so. */
final class Obstacle extends Exception {
    private static final long serialVersionUID = 1L;

    /** The name that was not found at the top level, if that is why. */
    final String sought;

    private Obstacle(String record, String sought) {
        super(record, null, false, false);
        this.sought = sought;
    }

    static Obstacle unfit(String why) {
        return new Obstacle("unfit " + Json.quoted(why), null);
    }

    /** The owner is null at the top level. */
    static Obstacle missing(String name, Class<?> owner, List<? extends Member> members) {
        StringJoiner found = new StringJoiner(",", "[", "]");
        boolean isThere = false;
        for (Member member : members) {
            if (Members.isOwn(member.getDeclaringClass())) {
                String signature = Json.quoted(signature(member));
                found.add("{\"name\":" + Json.quoted(Members.nameOf(member)) + ",\"signature\":" + signature + "}");
                isThere |= Members.isCalled(Members.nameOf(member), name);
            }
        }
        String within = owner == null ? "null" : Json.quoted(Literal.nameOf(owner));
        String record = "missing {\"name\":" + Json.quoted(name) + ",\"owner\":" + within + ",\"found\":" + found + "}";
        return new Obstacle(record, owner == null && !isThere ? name : null);
    }

    static String signature(Member member) {
        String start = Modifier.isStatic(member.getModifiers()) ? "static " : "";
        if (member instanceof Field) {
            return start + shown(((Field) member).getGenericType()) + " " + member.getName();
        }
        StringJoiner parameters = new StringJoiner(", ", "(", ")");
        for (Parameter parameter : ((Executable) member).getParameters()) {
            parameters.add(shown(parameter.getParameterizedType()));
        }
        String result = member instanceof Method ? shown(((Method) member).getGenericReturnType()) + " " : "";
        return start + result + Members.nameOf(member) + parameters;
    }

    private static String shown(Type type) {
        return type.getTypeName().replaceAll("\\w+[.$]", "");
    }
}
