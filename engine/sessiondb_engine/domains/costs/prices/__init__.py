"""Prices calls, offline. A call that cannot be priced rightly is left unpriced."""

from .pricer import Pricer, Prices, PriceSource

__all__ = ["PriceSource", "Pricer", "Prices"]
