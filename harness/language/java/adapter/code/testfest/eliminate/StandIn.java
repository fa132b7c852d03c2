package testfest.eliminate;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.TreeMap;
import testfest.Javac;
import testfest.Source;

/**
 * Makes the dice for an engine out of the submission's own, by opening each of their four methods
 * with a call to {@link Script}. Their signatures, helper methods and line numbers all stay.
 */
final class StandIn {
    private static final Member[] SCRIPTED = {Member.ROLL_DICE, Member.RESET_DICE, Member.GET_DIE1, Member.GET_DIE2};

    private StandIn() {}

    /** The file with those calls, if it declares any of the methods of these dice. */
    static Source scripted(Source source, Class<?> dice, Javac javac) throws IOException {
        JavacTask parser = javac.parser(source);
        CompilationUnitTree unit = parser.parse().iterator().next();
        SourcePositions positions = Trees.instance(parser).getSourcePositions();
        TreeMap<Integer, String> openings = new TreeMap<>();
        for (Member member : SCRIPTED) {
            Method method = (Method) member.in(dice);
            Tree body = method == null ? null : body(unit, method);
            if (body != null) {
                openings.put((int) positions.getStartPosition(unit, body) + 1, opening(member, method));
            }
        }
        StringBuilder text = new StringBuilder(source.text);
        for (Map.Entry<Integer, String> opening : openings.descendingMap().entrySet()) {
            text.insert(opening.getKey().intValue(), opening.getValue());
        }
        return source.with(text.toString());
    }

    private static Tree body(CompilationUnitTree unit, Method method) {
        for (Tree type : unit.getTypeDecls()) {
            if (type instanceof ClassTree && declares(unit, (ClassTree) type, method)) {
                for (Tree member : ((ClassTree) type).getMembers()) {
                    if (member instanceof MethodTree && is((MethodTree) member, method)) {
                        return ((MethodTree) member).getBody();
                    }
                }
            }
        }
        return null;
    }

    private static boolean declares(CompilationUnitTree unit, ClassTree type, Method method) {
        return method.getDeclaringClass().getName().equals(unit.getPackageName() + "." + type.getSimpleName());
    }

    private static boolean is(MethodTree tree, Method method) {
        return tree.getName().contentEquals(method.getName()) && tree.getParameters().isEmpty();
    }

    private static String opening(Member member, Method method) {
        String dice = Modifier.isStatic(method.getModifiers()) ? "null" : "this";
        if (member == Member.GET_DIE1 || member == Member.GET_DIE2) {
            String face = "testfest.eliminate.Script.face(" + dice + ", " + (member == Member.GET_DIE1 ? 0 : 1) + ")";
            return "if (testfest.eliminate.Script.overrules(" + dice + ")) return " + face + ";";
        }
        String call = "testfest.eliminate.Script." + method.getName() + "(" + dice + ");";
        boolean isVoid = method.getReturnType() == void.class;
        return "if (testfest.eliminate.Script.takesOver()) {" + (isVoid ? call + " return;" : "return " + call) + "}";
    }
}
