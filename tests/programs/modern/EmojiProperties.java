// The properties that `library/CharacterProperties` cannot name, since JDK 17 lacks them.
public class EmojiProperties {
    public static void main(String[] args) {
        long hash = 0;
        for (int c = 0; c <= Character.MAX_CODE_POINT; c++) {
            hash = hash * 67 + (Character.isEmoji(c) ? 1 : 0) + (Character.isEmojiPresentation(c) ? 2 : 0)
                    + (Character.isEmojiModifier(c) ? 4 : 0) + (Character.isEmojiModifierBase(c) ? 8 : 0)
                    + (Character.isEmojiComponent(c) ? 16 : 0) + (Character.isExtendedPictographic(c) ? 32 : 0);
        }
        System.out.println(hash);
    }
}
