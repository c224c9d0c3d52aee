"""The screen between fights: the board, the shop, and a note on whatever the cursor is on."""

from tui.battle.warband.shop.page import ShopPage

__all__ = ["ShopPage"]
