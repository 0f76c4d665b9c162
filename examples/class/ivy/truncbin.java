import java.util.Scanner;

public class Main {
    static String bits(int value, int width) {
        return Integer.toBinaryString(value | 1 << width).substring(1);
    }

    public static void main(String[] args) {
        int m = new Scanner(System.in).nextInt();
        int n = Integer.toBinaryString(m).length();
        StringBuilder codes = new StringBuilder();
        for (int i = 0; i < m; i++) {
            codes.append(bits(i, n)).append('\n');
        }
        System.out.print(codes);
    }
}
