import java.util.Arrays;
import java.util.List;

/** Right. */
public class Marks {
  static double average(List<Integer> marks) {
    return marks.stream().mapToInt(mark -> mark).average().orElse(0);
  }

  static char letter(int mark) {
    return mark >= 80 ? 'A' : mark >= 60 ? 'B' : 'F';
  }

  static void sortInPlace(int[] marks) {
    Arrays.sort(marks);
  }
}
