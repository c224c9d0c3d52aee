"""The screen between fights: the board, the shop, and a note on whatever the cursor is on."""

from tui.warband.shop.page import ShopPage

__all__ = ["ShopPage"]
