"""Operations on a namespace as a whole."""
